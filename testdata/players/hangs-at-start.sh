#!/bin/sh
# Never says that it is ready.
exec sleep 600
