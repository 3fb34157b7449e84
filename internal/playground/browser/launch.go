package browser

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

// The browsers, by the programs that start them.
const (
	Chromium = "chromedriver"
	Firefox  = "firefox-esr"
)

// A Browser is one that is running without a window.
type Browser struct {
	*connection
	downloads string
}

// Launch starts a browser until r cleans up. Only Chromium takes further flags.
func Launch(r Reporter, program string, flags ...string) *Browser {
	r.Helper()
	profile, b := r.TempDir(), &Browser{downloads: r.TempDir()}
	capabilities := object{}
	var port string
	if program == Firefox {
		settings := fmt.Sprintf("user_pref(%q, 2);\nuser_pref(%q, %q);\nuser_pref(%q, false);\n",
			"browser.download.folderList", "browser.download.dir", b.downloads, "browser.download.alwaysOpenPanel")
		check(r, os.WriteFile(filepath.Join(profile, "user.js"), []byte(settings), 0o644))
		port, _ = start(r, `BiDi listening on ws://127.0.0.1:(\d+)`, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	} else {
		flags = append(flags, "--headless", "--disable-gpu", "--disable-quic", "--disable-component-update", "--user-data-dir="+profile)
		if os.Geteuid() == 0 {
			flags = append(flags, "--no-sandbox")
		}
		capabilities["goog:chromeOptions"] = object{"args": flags, "prefs": object{
			"download.default_directory": b.downloads, "profile.default_content_setting_values.automatic_downloads": 1,
		}}
		port, _ = start(r, `successfully on port (\d+)`, program, "--port=0")
	}
	var err error
	b.connection, err = dial("ws://127.0.0.1:" + port + "/session")
	check(r, err)
	check(r, b.send("session.new", object{"capabilities": object{"alwaysMatch": capabilities}}, nil))
	r.Cleanup(func() {
		// The browser may hang up before it replies.
		_ = b.send(map[string]string{Chromium: "session.end", Firefox: "browser.close"}[program], object{}, nil)
		_ = b.socket.CloseNow()
	})
	check(r, b.send("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil))
	return b
}

// start runs a program until it is stopped or r cleans up. It waits for a line that matches a pattern, and returns the pattern's group.
func start(r Reporter, pattern, program string, args ...string) (found string, stop func()) {
	r.Helper()
	output, input, err := os.Pipe()
	check(r, err)
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = input, input
	check(r, cmd.Start())
	check(r, input.Close())
	matches, ended := make(chan string, 1), make(chan struct{})
	go func() {
		defer close(ended)
		defer output.Close()
		wanted := regexp.MustCompile(pattern)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			if match := wanted.FindStringSubmatch(lines.Text()); match != nil && len(matches) == 0 {
				matches <- match[1]
			}
		}
	}()
	// The output ends when the program's children have gone too, and so have let go of their folders.
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		select {
		case <-ended:
		case <-time.After(patience):
		}
	})
	r.Cleanup(stop)
	select {
	case found = <-matches:
	case <-ended:
		r.Fatalf("%s ended before it printed %s", program, pattern)
	case <-time.After(patience):
		r.Fatalf("%s did not print %s", program, pattern)
	}
	return found, stop
}

// Root returns the project's folder.
func Root(r Reporter) string {
	r.Helper()
	folder, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	check(r, err)
	return filepath.Join(string(folder[:len(folder)-1]), "..", "..", "..")
}

// Build builds the command, and returns its path.
func Build(r Reporter) string {
	r.Helper()
	path := filepath.Join(r.TempDir(), "overland")
	if output, err := exec.Command("go", "-C", Root(r), "build", "-o", path, "./cmd/overland").CombinedOutput(); err != nil {
		r.Fatalf("%v\n%s", err, output)
	}
	return path
}

// Play runs "overland play" on a free port, unless args name one, and returns its address.
func Play(r Reporter, command string, args ...string) (address string, stop func()) {
	r.Helper()
	return start(r, `^(http://.*)`, command, append([]string{"play", "--no-open", "--port", "0"}, args...)...)
}

func check(r Reporter, err error) {
	r.Helper()
	if err != nil {
		r.Fatalf("%v", err)
	}
}
