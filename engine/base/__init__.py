"""What every layer needs and none owns: errors, jobs, files and folders."""
