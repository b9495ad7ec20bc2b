"""An analysis in words: the verdict, the arithmetic, thresholds and cautions."""
