package web

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"github.com/statline/statline/internal/compress"
)

//go:embed static/*.css static/*.js static/*.png static/lib
var staticFS embed.FS

// staticVersion changes with any file, so that browsers can keep them for good.
var staticVersion = sync.OnceValue(func() string {
	hash := sha256.New()
	_ = fs.WalkDir(staticFS, "static", func(name string, _ fs.DirEntry, _ error) error { // it is embedded
		data, _ := staticFS.ReadFile(name) // none for a folder
		hash.Write(data)
		return nil
	})
	return hex.EncodeToString(hash.Sum(nil))[:10]
})

func staticPath(name string) string { return "/static/" + staticVersion() + "/" + name }

func staticFiles() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, current := strings.CutPrefix(r.URL.Path, staticPath(""))
		if !current || strings.HasSuffix(r.URL.Path, "/") {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
		compress.Allow(w)
		http.ServeFileFS(w, r, staticFS, "static/"+name)
	})
}
