#!/bin/sh
# Answers for ever, without being asked.
exec yes '{"turn":0}'
