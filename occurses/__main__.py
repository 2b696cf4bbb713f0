import gc

gc.disable()  # loading makes no garbage, and looking for some would delay the first frame
from .cli import main  # noqa: E402

gc.freeze()
gc.enable()

if __name__ == "__main__":
    raise SystemExit(main())
