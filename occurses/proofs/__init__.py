"""The facts about a game that `occurses solve`, `prove` and `count` establish."""
