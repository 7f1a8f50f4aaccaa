package document

import (
	"context"
	_ "embed"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// pdfMemoryPages of 64 KB make 512 MB.
	pdfMemoryPages = 8192
	// smallPDF is the size up to which interpreting PDFium takes less time than compiling it.
	smallPDF = 300 << 10
)

// packedPDFium is written by tools/pack.
//
//go:embed pdfium.wasm.zst
var packedPDFium []byte

var hasReadPDF atomic.Bool

// pdfiumFor gives PDFium, which runs as WebAssembly with no file system and a fresh memory for each document.
// Compiling it takes seconds, which one small file does not repay.
func pdfiumFor(data []byte) (pdfium.Pool, error) {
	isFirst := !hasReadPDF.Swap(true)
	if kept, _ := filepath.Glob(filepath.Join(compiledFolder(), "*", "*")); isFirst && len(data) <= smallPDF && len(kept) == 0 {
		return startPDFium(wazero.NewRuntimeConfigInterpreter())
	}
	return compiledPDFium()
}

// compiledFolder keeps the compiled code. It is "" where the system has no place for caches.
func compiledFolder() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "jobsift", "pdfium")
}

// A cache that is unwritable or spoilt only costs the time to compile again.
var compiledPDFium = sync.OnceValues(func() (pdfium.Pool, error) {
	if folder := compiledFolder(); folder != "" {
		if cache, err := wazero.NewCompilationCacheWithDir(folder); err == nil {
			if pool, err := startPDFium(wazero.NewRuntimeConfig().WithCompilationCache(cache)); err == nil {
				return pool, nil
			}
		}
	}
	return startPDFium(wazero.NewRuntimeConfig())
})

func startPDFium(engine wazero.RuntimeConfig) (pdfium.Pool, error) {
	module, err := zstd.DecodeTo(nil, packedPDFium)
	if err != nil {
		return nil, err
	}
	cores := runtime.GOMAXPROCS(0)
	return webassembly.InitWithWASM(webassembly.Config{
		WASM:     module,
		Context:  experimental.WithCompilationWorkers(context.Background(), cores),
		MaxTotal: min(cores, 8), FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		RuntimeConfig: engine.WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(pdfMemoryPages).WithCloseOnContextDone(true),
	})
}
