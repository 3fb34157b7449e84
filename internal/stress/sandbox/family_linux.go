package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const pollEvery = 10 * time.Millisecond

// A family is a program and its descendants. This process is made their subreaper: one that
// loses its parent becomes our child, so none gets away by setsid or a double fork.
type family struct {
	leader int
	// strangers are known not to belong, as is any child of one. That saves reading them at each poll.
	strangers map[int]bool
	// threads keeps the times of each thread that has been seen, by its folder in /proc.
	threads map[string]threadTimes
}

type threadTimes struct{ running, waiting time.Duration }

func start(cmd *exec.Cmd) (*family, error) {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return nil, err
	}
	f := &family{strangers: map[int]bool{0: true}, threads: map[string]threadTimes{}}
	if hasChildren() { // a shell can hand some down through exec, and they are not ours to end
		for _, p := range f.members() {
			f.strangers[p.id] = true
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	var err error
	f.leader, err = startGroup(cmd)
	return f, err
}

func hasChildren() bool {
	var info unix.Siginfo
	return !errors.Is(unix.Waitid(unix.P_ALL, 0, &info, unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil), unix.ECHILD)
}

type process struct {
	id, parent int
	resident   int64
}

// members lists the descendants of this process that are not strangers.
func (f *family) members() []process {
	dir, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1)
	children := map[int][]process{}
	for _, name := range names {
		id, err := strconv.Atoi(name)
		if err != nil || f.strangers[id] || id == os.Getpid() {
			continue
		}
		if p, ok := readProcess(id); ok {
			f.strangers[id] = f.strangers[p.parent]
			children[p.parent] = append(children[p.parent], p)
		}
	}
	members := children[os.Getpid()]
	for i := 0; i < len(members); i++ {
		members = append(members, children[members[i].id]...)
		delete(children, members[i].id)
	}
	return members
}

// readProcess reads /proc/ID/stat, as proc_pid_stat(5) lays it out.
func readProcess(id int) (process, bool) {
	const firstAfterName, parentField, residentField = 3, 4, 24
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(id) + "/stat")
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if len(fields) <= residentField-firstAfterName {
		return process{}, false
	}
	parent, _ := strconv.Atoi(string(fields[parentField-firstAfterName]))
	pages, _ := strconv.ParseInt(string(fields[residentField-firstAfterName]), 10, 64)
	return process{id, parent, pages * int64(os.Getpagesize())}, true
}

// usage returns the memory in use, and how much of the time so far went on waiting for a free processor. Any thread
// may be the one that the rest wait for, so the waits of all count, but the busiest thread's own work is never written off.
func (f *family) usage(elapsed time.Duration) (memory int64, starved time.Duration) {
	for _, p := range f.members() {
		memory += p.resident
		tasks := "/proc/" + strconv.Itoa(p.id) + "/task/"
		threads, _ := os.ReadDir(tasks)
		for _, thread := range threads {
			var times threadTimes
			stat, _ := os.ReadFile(tasks + thread.Name() + "/schedstat")
			if _, err := fmt.Sscan(string(stat), &times.running, &times.waiting); err == nil {
				f.threads[tasks+thread.Name()] = times
			}
		}
	}
	var busiest time.Duration
	for _, times := range f.threads {
		starved, busiest = starved+times.waiting, max(busiest, times.running)
	}
	return memory, max(0, min(starved, elapsed-busiest))
}

// peak returns the kernel's high-water mark, which catches a burst between two polls.
// A child inherits this process's own mark, so one no higher than that says nothing.
func (f *family) peak(state *os.ProcessState) int64 {
	var own syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil || maxResident(state) <= int64(own.Maxrss) { //nolint:unconvert // 32 bits on some systems
		return 0
	}
	return maxResident(state) << 10
}

func (f *family) kill() { killGroup(f.leader) }

// end kills and reaps what outlived the leader. Each round makes their orphans our children.
func (f *family) end() {
	for progress := true; progress && hasChildren(); {
		progress = false
		f.kill()
		var killed []process
		for _, p := range f.members() {
			if unix.Kill(p.id, unix.SIGKILL) == nil {
				killed = append(killed, p)
			}
		}
		for _, p := range killed {
			if p.parent == os.Getpid() {
				_, _ = unix.Wait4(p.id, nil, 0, nil)
				progress = true
			}
		}
	}
}
