// Command hkx opens, shows, exports, edits and rebuilds the Havok collision files of the Watch Dogs games.
package main

import "github.com/hkxkit/hkxkit/internal/cli"

func main() { cli.Main() }
