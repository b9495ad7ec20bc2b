"""The manual's pages on doing a job, by file name. They come first in the Help menu and the contents."""

JOBS = {
    "job-review": "Review a pasted hand",
    "job-live": "Enter a live hand",
    "job-preflop": "Solve before the flop",
    "job-solve": "Solve a flop",
    "job-strip": "Walk a hand from the first card to the river",
    "job-reports": "Report over turns, rivers or flops",
    "job-why": "See why the solver plays so",
    "job-lock": "Lock a decision to a read",
    "job-simplify": "Simplify a strategy",
    "job-share": "Share a hand, a picture or a range",
    "job-equity": "Calculate equity",
    "job-narrow": "Narrow a range street by street",
    "job-sizes": "Choose between checking and two bet sizes",
    "job-exploit": "Exploit a player who folds too much",
    "job-turn": "Study which turn cards help",
    "job-tournament": "Decide a tournament all-in",
}
