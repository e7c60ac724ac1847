"""Dice: what they can show, how they are rolled and their exact odds. Knows nothing of rules."""
