"""A session takes lines from the player and gives events back. It knows no front end."""
