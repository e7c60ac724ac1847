"""Places in a designer's files, and the messages and errors that point at them."""
