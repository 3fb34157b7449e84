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

// overtake talks to a worker of its own, so as to see the reply to a cancelled request.
const overtake = `await new Promise(done => {
	const worker = new Worker("worker.js"), log = [];
	const send = (id, name, request) => worker.postMessage({id, path: "api/" + name, body: JSON.stringify(request)});
	const rules = "turn_cost = 1\n[terrain.a]\nsymbols = '.'\n[moves.m]\ndirections = 'knight'";
	worker.onmessage = ({data: {id, body}}) => {
		const text = new TextDecoder().decode(body.slice(0, 99));
		if (id === 1) send(2, "reach", {board: JSON.parse(text)}), setTimeout(() => send(3, "rules", {rules}), 20);
		if (id === 3) log.push("quick"), worker.postMessage({id: 2, cancel: true});
		if (id === 2) worker.terminate(), done([...log, "slow: " + text.split('"')[3]].join(", "));
	};
	send(1, "board", {rows: Array(1500).fill(".".repeat(1500)), rules});
})`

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
		// A long search must neither keep a quick request waiting, nor outlive its use.
		if got := Evaluate[string](v.Tab, overtake); got != "quick, slow: context canceled" {
			v.t.Errorf("the worker answered %q", got)
		}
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
