"""The `kletka squares` commands, one module each."""
