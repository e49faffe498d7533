package viewer

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

const enginePolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"

// guard keeps the other pages that are open in the user's browser away from the user's files.
func guard(hostName string, next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		if !knownHost(r, hostName) {
			http.Error(w, "unknown host name; use the address that hkx printed", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// knownHost refuses a name that someone else's DNS could point at this machine. Any port will do, for the sake of tunnels.
func knownHost(r *http.Request, hostName string) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	if ip := net.ParseIP(host); ip != nil {
		local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		return ip.IsLoopback() || ok && ip.Equal(local.IP)
	}
	return strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, hostName)
}
