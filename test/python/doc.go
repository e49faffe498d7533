// Package python installs the Python package as a user would, and runs its tests and benchmarks.
package python
