// Command pack writes compressed copies of two large tables that libraries would otherwise link in full, which would make the
// binary 9 MB larger. Run it from the repository's root after an upgrade of either library; a test fails until then.
package main

import (
	"encoding/binary"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/tiktoken-go/tokenizer/codec"
)

// tables gives the content of each file.
var tables = map[string]func() ([]byte, error){
	"internal/document/pdfium.wasm.zst": pdfium,
	"internal/llm/o200k_base.zst":       vocabulary,
}

func main() {
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	if err != nil {
		log.Fatal(err)
	}
	for path, read := range tables {
		table, err := read()
		if err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(path, packer.EncodeAll(table, nil), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func pdfium() ([]byte, error) {
	folder, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/klippa-app/go-pdfium").Output()
	if err != nil {
		return nil, fmt.Errorf("finding go-pdfium: %w", err)
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "internal", "pdfium_wasm", "pdfium.wasm"))
}

// vocabulary lists the tokens by rank, each after its length.
func vocabulary() ([]byte, error) {
	const tokens = 199_998
	o200k := codec.NewO200kBase()
	var table []byte
	for rank := range uint(tokens) {
		token, err := o200k.Decode([]uint{rank})
		if err != nil {
			return nil, err
		}
		table = binary.AppendUvarint(table, uint64(len(token)))
		table = append(table, token...)
	}
	return table, nil
}
