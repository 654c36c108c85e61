# The container's variables, as its entry point left them.
if [ -r /run/roam/environment ]; then . /run/roam/environment; fi
