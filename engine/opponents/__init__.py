"""How players act, and the fitting of that to real hands.

`population` holds a pool's fitted numbers, `pool` plays by them, `profiles` says how one player differs, and
`fitting` learns a population. `gate` and `advisor` are rule-based policies. `choose` lists every policy.
"""
