#!/bin/sh
# trybuild compiles binaries, but a relation's types are checked only under `cfg(test)`.
exec "$@" --cfg test
