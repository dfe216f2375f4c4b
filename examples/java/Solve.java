// Solves each sum on the command line through the C ABI:
//     java -cp jna.jar -Djna.library.path=../../target/release Solve.java "[clobber_1xn] XXO [nimber] 1"
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.ByteByReference;
import com.sun.jna.ptr.PointerByReference;
import java.util.Map;

public class Solve {
    public interface Sumsolve extends Library {
        int OK = 0;
        int LEFT = 0;

        String sumsolve_last_error();
        int sumsolve_sum_parse(String text, PointerByReference sum);
        void sumsolve_sum_free(Pointer sum);
        int sumsolve_solver_new(Pointer cache, PointerByReference solver);
        void sumsolve_solver_free(Pointer solver);
        // C's bool is one byte, and JNA's boolean is four.
        int sumsolve_solve(Pointer solver, Pointer sum, int player, ByteByReference wins);
    }

    static final Sumsolve C = Native.load("sumsolve", Sumsolve.class, Map.of(Library.OPTION_STRING_ENCODING, "UTF-8"));

    static class SumsolveException extends Exception {
        private static final long serialVersionUID = 1;

        SumsolveException(String message) {
            super(message);
        }
    }

    static void check(int status) throws SumsolveException {
        if (status != Sumsolve.OK) throw new SumsolveException(C.sumsolve_last_error());
    }

    static boolean leftWins(Pointer solver, String text) throws SumsolveException {
        var sum = new PointerByReference();
        check(C.sumsolve_sum_parse(text, sum));
        try {
            var wins = new ByteByReference();
            check(C.sumsolve_solve(solver, sum.getValue(), Sumsolve.LEFT, wins));
            return wins.getValue() != 0;
        } finally {
            C.sumsolve_sum_free(sum.getValue());
        }
    }

    public static void main(String[] texts) throws SumsolveException {
        var solver = new PointerByReference();
        check(C.sumsolve_solver_new(null, solver));
        int exitStatus = 0;
        for (String text : texts) {
            try {
                System.out.println("Left wins: " + leftWins(solver.getValue(), text));
            } catch (SumsolveException error) {
                System.out.println("error: " + error.getMessage());
                exitStatus = 1;
            }
        }
        C.sumsolve_solver_free(solver.getValue());
        System.exit(exitStatus);
    }
}
