"""Text by name: from disk, from memory or from git."""
