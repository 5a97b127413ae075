"""The `kletka tiles` commands, one module each."""
