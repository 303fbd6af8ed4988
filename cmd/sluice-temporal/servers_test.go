package main

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// tlsProxy puts $TEMPORAL behind TLS at $PROXY, under the name temporal.test. It
// writes cert.pem and key.pem, which are its own and also the only client's that it takes.
func tlsProxy(ts *testscript.TestScript, _ bool, _ []string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	ts.Check(err)
	template := &x509.Certificate{DNSNames: []string{"temporal.test"}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	ts.Check(err)
	keyBytes, err := x509.MarshalPKCS8PrivateKey(key)
	ts.Check(err)
	certificateText := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	ts.Check(os.WriteFile(ts.MkAbs("cert.pem"), certificateText, 0o600))
	ts.Check(os.WriteFile(ts.MkAbs("key.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyBytes}), 0o600))

	clients := x509.NewCertPool()
	clients.AppendCertsFromPEM(certificateText)
	listener, err := tls.Listen("tcp", "127.0.0.1:0", &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
		ClientAuth:   tls.RequireAndVerifyClientCert, ClientCAs: clients, NextProtos: []string{"h2"},
	})
	ts.Check(err)
	ts.Defer(func() { listener.Close() })
	ts.Setenv("PROXY", listener.Addr().String())
	server := ts.Getenv("TEMPORAL")
	go func() {
		for front, err := listener.Accept(); err == nil; front, err = listener.Accept() {
			go relay(front, server)
		}
	}()
}

func relay(front net.Conn, server string) {
	defer front.Close()
	back, err := net.Dial("tcp", server)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(back, front) // either end may hang up
		back.Close()
	}()
	_, _ = io.Copy(front, back)
}

// s3Server starts MinIO on the folder s3, in which each folder is a bucket. $S3 is the query of their URLs.
func s3Server(ts *testscript.TestScript, _ bool, _ []string) {
	const user, password = "tester", "only-for-this-test"
	address := "127.0.0.1:" + freePort(func(args ...any) { ts.Fatalf("%v", args) })
	ctx, stop := context.WithCancel(context.Background())
	server := exec.CommandContext(ctx, "minio", "server", "--quiet", "--address", address, "s3")
	server.Dir = ts.MkAbs(".")
	server.Env = []string{"HOME=" + server.Dir, "MINIO_ROOT_USER=" + user, "MINIO_ROOT_PASSWORD=" + password, "MINIO_BROWSER=off", "MINIO_UPDATE=off", "MINIO_CI_CD=on"}
	ts.Defer(func() { stop(); _ = server.Wait() })
	ts.Check(server.Start())
	if !eventually(func() bool {
		response, err := http.Get("http://" + address + "/minio/health/cluster")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}) {
		ts.Fatalf("MinIO did not start")
	}
	ts.Setenv("AWS_ACCESS_KEY_ID", user)
	ts.Setenv("AWS_SECRET_ACCESS_KEY", password)
	ts.Setenv("S3", "endpoint=http://"+address+"&use_path_style=true&region=us-east-1")
}
