package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const pollEvery = 10 * time.Millisecond

// A family is a job object, which takes in the program's descendants and kills them when it is
// closed, as it is when this process dies. Only the program's own memory is counted.
type family struct {
	job, leader windows.Handle
	memoryInfo  *windows.LazyProc
}

func start(cmd *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	f := &family{job: job, memoryInfo: windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	// These fail for a program that has already exited, which then needs neither.
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_QUERY_INFORMATION | windows.PROCESS_VM_READ
	f.leader, _ = windows.OpenProcess(access, false, uint32(cmd.Process.Pid))
	_ = windows.AssignProcessToJobObject(job, f.leader)
	return f, nil
}

func (f *family) memory() int64 {
	var counters struct { // PROCESS_MEMORY_COUNTERS
		_, _           uint32
		peakWorkingSet uintptr
		_              [7]uintptr
	}
	_, _, _ = f.memoryInfo.Call(uintptr(f.leader), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	return int64(counters.peakWorkingSet)
}

func (f *family) peak(*os.ProcessState) int64 { return f.memory() }

func (f *family) usage(time.Duration) (memory int64, starved time.Duration) { return f.memory(), 0 }

func (f *family) kill() { _ = windows.TerminateJobObject(f.job, 1) }

func (f *family) end() {
	f.kill()
	_ = windows.CloseHandle(f.leader)
	_ = windows.CloseHandle(f.job)
}
