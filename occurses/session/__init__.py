"""Lines in, events out. The session never knows who is listening."""
