"""The `kletka chomp` commands, one module each."""
