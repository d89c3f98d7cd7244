// Command imagebuild packs the sluice binary into an image archive, with no container engine.
package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
)

func main() {
	binary := flag.String("binary", "dist/sluice",
		"the static Linux `program` to pack; a comma list gives a multi-platform OCI archive")
	tag := flag.String("tag", "localhost/sluice:dev", "the image's `name`")
	archive := flag.String("output", "dist/sluice-image.tar", "the `file` to write, for ctr import or docker load")
	flag.Parse()

	var err error
	if binaries := strings.Split(*binary, ","); len(binaries) > 1 {
		err = writeOCIArchive(*archive, *tag, binaries)
	} else {
		err = writeArchive(*archive, *tag, *binary)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "imagebuild:", err)
		os.Exit(1)
	}
}
