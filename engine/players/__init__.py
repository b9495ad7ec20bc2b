"""Population and player models: plain parameters that predict frequencies."""
