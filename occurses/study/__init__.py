"""The study board and `occurses review`: where a game turned, and any side line."""
