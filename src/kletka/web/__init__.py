"""The web app. It presents the library and holds no rules."""
