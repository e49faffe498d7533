package viewer

import (
	"fmt"
	"net"
	"os/exec"
	"runtime"
	"strconv"
)

// Address is where a listener can be reached.
type Address struct {
	URL   string
	Local bool // only from this computer
}

// AddressOf returns the address of a TCP listener.
func AddressOf(listener net.Listener) Address {
	bound := listener.Addr().(*net.TCPAddr)
	host := bound.IP.String()
	if bound.IP.IsUnspecified() {
		host = "localhost"
	}
	return Address{URL: "http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port)) + "/", Local: bound.IP.IsLoopback()}
}

// Browse opens the address in the user's browser. It can take as long as the browser stays open.
func (a Address) Browse() error {
	command := exec.Command("xdg-open", a.URL)
	switch runtime.GOOS {
	case "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", a.URL)
	case "darwin":
		command = exec.Command("open", a.URL)
	}
	if err := command.Run(); err != nil {
		return fmt.Errorf("no browser could be started (%w); open the address yourself", err)
	}
	return nil
}
