"""What every benchmark shares: the workloads' ranges, a clock and a way to print a row."""

import time

R1 = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,76s,ATo+,KTo+,QTo+,JTo"
R2 = "22+,A2s+,K2s+,Q5s+,J7s+,T7s+,96s+,86s+,75s+,64s+,54s,A2o+,K9o+,Q9o+,J9o+,T9o"
R3 = "TT+,AQs+,AKo"


def seconds(work, repeats=5, before=None):
    """The best wall time of several runs. `before` runs off the clock, to empty a cache."""
    times = []
    for _ in range(repeats):
        if before:
            before()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def report(work, measured, target, holds):
    print(f"{work:<58} {measured:<40} {target:<20} {'holds' if holds else 'MISSED'}", flush=True)


def report_time(work, taken, budget, baseline=None):
    """A time against its budget, and against a (name, seconds) baseline from the same run."""
    versus = f", {taken / baseline[1]:,.3g}x the time of {baseline[0]}" if baseline else ""
    report(work, f"{taken * 1000:,.2f} ms{versus}", f"{budget * 1000:,g} ms", taken <= budget)
