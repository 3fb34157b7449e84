package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func buildSite(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	if output, err := exec.Command(filepath.Join(Root(t), "scripts", "site"), folder).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return folder
}

// host serves a folder as plain files, below the root as a teacher's page would be. Any other request is a failure.
func host(t testing.TB, folder string) string {
	files := http.StripPrefix("/class", http.FileServer(http.Dir(folder)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := os.Stat(filepath.Join(folder, strings.TrimPrefix(r.URL.Path, "/class"))); err != nil || r.Method != http.MethodGet {
			t.Errorf("the site asked for %s %s", r.Method, r.URL)
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/class/"
}

func useTheStaticSite(v visit, folder string) {
	answers := func() (all []string) {
		for _, title := range v.examples() {
			v.Choose("#examples", title)
			all = append(all, v.answer()+v.Text("#legend")+Evaluate[string](v.Tab, `$("#tradeoff-card").hidden ? "" : $("#tradeoff").ariaLabel`))
		}
		return all
	}
	want, address := answers(), host(v.t, folder)
	requests := v.Requests(func() {
		v.Visit(address + firstRelease)
		v.Sees("#answer", "Cost 6")
		for i, got := range answers() {
			if got != want[i] {
				v.t.Errorf("the site says %q, and the server %q", got, want[i])
			}
		}
		v.drag(6, 4, 1, 6)
		v.commandAgrees(v.save())
	})
	if len(requests) == 0 {
		v.t.Error("no request was seen")
	}
	for _, request := range requests {
		if !strings.HasPrefix(request, address) && !strings.HasPrefix(request, "blob:") {
			v.t.Errorf("the site asked for %s", request)
		}
	}
}
