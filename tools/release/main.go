// Command release builds, for Windows, Linux and macOS, the program's archive, the Python wheel and the Blender add-on,
// with their checksums. Run it from the checkout:
//
//	go run ./tools/release v1.0.0
//	go run ./tools/release -here -only blender development
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A product is one kind of file of a release.
type product struct {
	name string
	make func(*build) (fileName string, data []byte, err error)
}

var products = []product{
	{name: "archive", make: (*build).archive},
	{name: "wheel", make: (*build).wheel},
	{name: "blender", make: (*build).addOn},
}

var validVersion = regexp.MustCompile(`^[\w.+-]+$`)

func main() {
	log.SetFlags(0)
	dist := flag.String("o", "dist", "the `folder` to write to")
	onlyHere := flag.Bool("here", false, "build only for this computer's system")
	only := flag.String("only", "", "build only the `product` archive, wheel or blender")
	flag.Parse()
	chosen := slices.DeleteFunc(slices.Clone(products), func(p product) bool { return *only != "" && p.name != *only })
	if flag.NArg() != 1 || !validVersion.MatchString(flag.Arg(0)) || len(chosen) == 0 {
		log.Fatal("usage: go run ./tools/release [-o FOLDER] [-here] [-only archive|wheel|blender] VERSION")
	}
	targets := platforms
	if *onlyHere {
		targets = []platform{here()}
	}
	written, err := release(".", *dist, flag.Arg(0), targets, chosen)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Join(written, "\n"))
}

// release returns the paths of the products that it wrote. Several get a file of checksums beside them.
func release(checkout, dist, version string, targets []platform, chosen []product) (written []string, err error) {
	if err := os.MkdirAll(dist, 0o777); err != nil {
		return nil, err
	}
	var sums strings.Builder
	for _, target := range targets {
		b, err := compile(checkout, version, target)
		if err != nil {
			return nil, err
		}
		for _, p := range chosen {
			name, data, err := p.make(b)
			if err != nil {
				return nil, err
			}
			path := filepath.Join(dist, name)
			if err := os.WriteFile(path, data, 0o666); err != nil {
				return nil, err
			}
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
			written = append(written, path)
		}
	}
	if len(written) == 1 {
		return written, nil
	}
	return written, os.WriteFile(filepath.Join(dist, "SHA256SUMS"), []byte(sums.String()), 0o666)
}
