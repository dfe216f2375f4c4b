// Solves each sum on the command line through the C ABI:
//     npm install && LD_LIBRARY_PATH=../../target/release node solve.js "[clobber_1xn] XXO [nimber] 1"
import koffi from "koffi";

const library = koffi.load(`libsumsolve${{ darwin: ".dylib" }[process.platform] ?? ".so"}`);
koffi.opaque("sumsolve_sum");
koffi.opaque("sumsolve_solver");
const lastError = library.func("const char *sumsolve_last_error()");
const sumParse = library.func("int sumsolve_sum_parse(const char *text, _Out_ sumsolve_sum **sum)");
const sumFree = library.func("void sumsolve_sum_free(sumsolve_sum *sum)");
const solverNew = library.func("int sumsolve_solver_new(void *cache, _Out_ sumsolve_solver **solver)");
const solverFree = library.func("void sumsolve_solver_free(sumsolve_solver *solver)");
const solve = library.func("int sumsolve_solve(sumsolve_solver *, const sumsolve_sum *, int player, _Out_ bool *wins)");

const OK = 0;
const LEFT = 0;

/** Calls a function whose last argument is its output. Returns that output, or throws the library's message. */
function call(func, ...inputs) {
  const output = [null];
  if (func(...inputs, output) !== OK) throw new Error(lastError());
  return output[0];
}

const solver = call(solverNew, null);
for (const text of process.argv.slice(2)) {
  let sum = null;
  try {
    sum = call(sumParse, text);
    console.log(`Left wins: ${call(solve, solver, sum, LEFT)}`);
  } catch (error) {
    console.log(`error: ${error.message}`);
    process.exitCode = 1;
  } finally {
    sumFree(sum);
  }
}
solverFree(solver);
