# Runs a player as "python3 FILE" would, but with its own folders, given after FILE, first on the path.
def launch():
    import os, sys

    path, *own_folders = sys.argv[1:]
    sys.argv[:] = [path]
    # A folder that it may share comes last, or a classmate's random.py would stand in for Python's.
    sys.path[:] = own_folders + [folder for folder in sys.path if folder] + [os.path.dirname(path)]
    # A package's module runs as under "python3 -m", so that it can import the others.
    above, names = os.path.dirname(path), []
    while any(os.path.isfile(os.path.join(above, mark)) for mark in ("__init__.py", "__main__.py")):
        above, name = os.path.split(above)
        names.insert(0, name)
    if names:
        sys.path.append(above)
        globals()["__package__"] = ".".join(names)
    with open(path, "rb") as file:
        source = file.read()
    globals()["__file__"] = path
    try:
        exec(compile(source, path, "exec"), globals())
    except Exception as error:
        import traceback

        traceback.print_exception(type(error), error, error.__traceback__.tb_next)
        sys.exit(1)


launch()
