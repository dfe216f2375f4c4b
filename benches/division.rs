//! The work of a divided question, against that of one search. The workers take turns on one core, as if each had its own.
//!
//! `cargo bench --bench division -- WORKERS JOB_MILLISECONDS SUM…` asks whether Left wins each sum by starting, or for an
//! impartial one, its nim value.

use std::time::{Duration, Instant};

use sumsolve::{Cache, Division, Player, Solver, Sum};

/// Whether the question is answered.
fn ask(solver: &mut Solver, sum: &Sum) -> sumsolve::Result<bool> {
    Ok(match sum.is_impartial() {
        true => solver.nim_value(sum)?.solved().is_some(),
        false => solver.solve(sum, Player::Left)?.solved().is_some(),
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let mut number = |default| arguments.next().map_or(Ok(default), |text| text.parse::<usize>());
    let (workers, job_time) = (number(8)?, Duration::from_millis(number(20)? as u64));
    println!("nodes\ttimes one search\tjobs\tMB sent\tspeed-up\tsum");
    for text in arguments {
        let (sum, mut alone): (Sum, _) = (text.parse()?, Solver::new());
        ask(&mut alone, &sum)?;
        let alone = alone.statistics();
        let mut division = Division::new(Cache::DEFAULT_CAPACITY, job_time, None)?;
        let mut solvers = Vec::from_iter((0..workers).map(|_| Solver::new()));
        // When each worker's report is due, and whether it has the answer.
        let mut reports: Vec<Option<(Duration, bool, Vec<u8>)>> = vec![None; workers];
        let (mut now, mut nodes, mut jobs, mut bytes) = (Duration::ZERO, 0, 0, 0);
        loop {
            for (number, (solver, report)) in (0..).zip(solvers.iter_mut().zip(&mut reports)) {
                if let Some(job) = report.is_none().then(|| division.job(number)).flatten() {
                    let start = Instant::now();
                    solver.take_job(&job)?;
                    let is_answered = ask(solver, &sum)?;
                    (nodes, jobs, bytes) = (nodes + solver.statistics().nodes, jobs + 1, bytes + job.len());
                    let own = solver.report();
                    *report = Some((now + start.elapsed(), is_answered, own));
                }
            }
            let due = (0..workers).filter_map(|number| Some((reports[number].as_ref()?.0, number))).min();
            let number = due.ok_or("no worker has a job")?.1;
            let (end, is_answered, report) = reports[number].take().ok_or("a report is due")?;
            division.report(number as u32, &report)?;
            now = end;
            if is_answered {
                break;
            }
        }
        let (ratio, speed_up) = (nodes as f64 / alone.nodes as f64, alone.elapsed.div_duration_f64(now));
        println!("{nodes}\t{ratio:.2}\t{jobs}\t{}\t{speed_up:.1}\t{text}", bytes >> 20);
    }
    Ok(())
}
