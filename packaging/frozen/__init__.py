"""What build.py needs to freeze the app and package it."""
