"""Pages and their JSON routes. Each module here with a `router` is part of the app."""
