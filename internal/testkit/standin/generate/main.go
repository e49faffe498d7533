// Command generate writes the stand-in game into the folder that its argument names.
package main

import (
	"log"
	"os"

	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FOLDER")
	}
	if err := standin.WriteTo(os.Args[1], standin.Example()); err != nil {
		log.Fatal(err)
	}
}
