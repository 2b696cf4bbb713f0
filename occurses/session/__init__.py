"""The session, which takes lines from the player and returns events. It knows no front end."""
