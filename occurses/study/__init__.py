"""The study board and `occurses review`, which show where a game turned."""
