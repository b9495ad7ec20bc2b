"""Each pot of the selected line, the result against each opposing combo, and the casebook export."""
