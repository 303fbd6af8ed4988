"""The Python side of sluice, which the host sends to each interpreter that it starts.

boot loads this package, server forks a child for each call, and call runs the
lambda there. A process serves one call and ends, so the state of a module is
the state of that call.

Every page that the server has touched makes each fork dearer. These modules
therefore import little (not even typing), and the rest where it is first needed.

Nothing here is a wall: a script can get past all of it, and then meets the kernel.
"""
