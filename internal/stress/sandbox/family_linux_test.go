package sandbox

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func init() {
	// "desert PART THEN" leaves a grandchild playing PART, in a session of its own and holding
	// the output open, prints its id, and then plays THEN if that is given.
	parts["desert"] = func(args []string) {
		child := exec.Command(os.Args[0], "play", "spawn", args[0])
		child.Stdout = os.Stdout
		_ = child.Run()
		if len(args) > 1 {
			parts[args[1]](nil)
		}
	}
	parts["spawn"] = func(args []string) {
		child := exec.Command(os.Args[0], "play", args[0])
		child.Stdout, child.SysProcAttr = os.Stdout, &syscall.SysProcAttr{Setsid: true}
		if child.Start() == nil {
			fmt.Println(child.Process.Pid)
		}
	}
	// "crowd" takes more than a second, with eight threads other than the first taking turns on one processor.
	parts["crowd"] = func([]string) {
		var allowed, one unix.CPUSet
		_ = unix.SchedGetaffinity(0, &allowed)
		for cpu := 0; one.Count() == 0; cpu++ {
			if allowed.IsSet(cpu) {
				one.Set(cpu)
			}
		}
		runtime.GOMAXPROCS(9)
		var threads sync.WaitGroup
		until := time.Now().Add(1500 * time.Millisecond)
		for range 8 {
			threads.Go(func() {
				runtime.LockOSThread()
				_ = unix.SchedSetaffinity(0, &one)
				for time.Now().Before(until) {
					continue
				}
			})
		}
		threads.Wait()
	}
	runtime.LockOSThread() // the first thread only waits
	parts["reopen"] = func([]string) { _, _ = os.ReadFile("/dev/stdin") }
	parts["reserve"] = func([]string) {
		if _, err := syscall.Mmap(-1, 0, 1<<30, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE|syscall.MAP_NORESERVE); err != nil {
			os.Exit(1)
		}
		time.Sleep(10 * pollEvery)
	}
}

func TestNothingOutlivesARun(t *testing.T) {
	brief := roomy
	brief.Time = 500 * time.Millisecond
	for _, c := range []struct {
		name     string
		parts    []string
		limits   Limits
		patience time.Duration
		want     Verdict
	}{
		{"finishes", []string{"desert", "hang"}, roomy, time.Minute, Finished},
		{"time limit", []string{"desert", "hang", "hang"}, brief, time.Minute, TimeLimit},
		{"interrupted", []string{"desert", "hang", "hang"}, roomy, time.Second, Crash},
		{"the deserter's memory counts", []string{"desert", "hog", "hang"}, roomy, time.Minute, MemoryLimit},
	} {
		t.Run(c.name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), c.patience)
			defer cancel()
			result, err := playing(t, c.parts...).Run(ctx, nil, c.limits)
			if result.Verdict != c.want || (err != nil) != (c.name == "interrupted") {
				t.Errorf("got %q, %v", result.Verdict, err)
			}
			id, err := strconv.Atoi(strings.TrimSpace(string(result.Stdout)))
			if err != nil {
				t.Fatal(err)
			}
			if _, alive := readProcess(id); alive {
				t.Errorf("process %d is still there", id)
			}
		})
	}
}

func TestAChildFromBeforeIsLeftAlone(t *testing.T) {
	elder := exec.CommandContext(t.Context(), os.Args[0], "play", "hang")
	if err := elder.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = elder.Wait() })
	run(t, playing(t, "desert", "hang"), "", roomy)
	if p, alive := readProcess(elder.Process.Pid); !alive || p.resident == 0 {
		t.Error("it was killed")
	}
}

func TestReservedAddressSpaceIsNotMemory(t *testing.T) {
	if got := run(t, playing(t, "reserve"), "", roomy); got.Verdict != Finished || got.Memory == 0 {
		t.Errorf("got %q with %d bytes", got.Verdict, got.Memory)
	}
}

func TestOurOwnMemoryIsNotTheProgramsMemory(t *testing.T) {
	tight := roomy
	tight.Memory = 64 << 20
	ballast := strings.Repeat("x", 2*int(tight.Memory))
	if got := run(t, playing(t, "echo"), ballast[:1], tight); got.Verdict != Finished {
		t.Errorf("got %q with %d bytes", got.Verdict, got.Memory)
	}
}

func TestReadingTheInputIsNoticed(t *testing.T) {
	var temp unix.Statfs_t
	if unix.Statfs(os.TempDir(), &temp) != nil || temp.Flags&unix.ST_NOATIME != 0 {
		t.Skip("the temporary folder keeps no times of access")
	}
	for part, unread := range map[string]bool{"echo": false, "reopen": false, "reserve": true} {
		if got := run(t, playing(t, part), "input", roomy); got.Unread != unread {
			t.Errorf("%s: unread is %v", part, got.Unread)
		}
	}
}

func TestAnyThreadsWaitForAProcessorIsNotCounted(t *testing.T) {
	brief := roomy
	brief.Time = time.Second
	if got := run(t, playing(t, "crowd"), "", brief); got.Verdict != Finished {
		t.Errorf("got %q after %v", got.Verdict, got.Time)
	}
}
