package nodecrypto

import (
	"crypto/ecdsa"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"strings"

	"github.com/dop251/goja"
)

// The PEM labels. Inside this file they also name the structure of bare DER.
const (
	labelSPKI        = "PUBLIC KEY"
	labelRSAPublic   = "RSA PUBLIC KEY"
	labelCertificate = "CERTIFICATE"
	labelPKCS8       = "PRIVATE KEY"
	labelEncrypted   = "ENCRYPTED PRIVATE KEY"
	labelRSAPrivate  = "RSA PRIVATE KEY"
	labelSEC1        = "EC PRIVATE KEY"
)

var (
	errUndecodable  = failure{"Error", "ERR_OSSL_UNSUPPORTED", "error:1E08010C:DECODER routines::unsupported"}
	errNoPassphrase = failure{"TypeError", "ERR_MISSING_PASSPHRASE", "Passphrase required for encrypted key"}
)

// parseKey(data, type, passphrase, needPrivate) reads DER of that type, or PEM
// if the type is undefined, and returns a handle.
func (n native) parseKey(call goja.FunctionCall) goja.Value {
	data, passphrase := n.optionalBytes(call.Argument(0)), n.optionalBytes(call.Argument(2))
	var blocks []*pem.Block
	for _, label := range derLabels(call.Argument(1).String()) {
		blocks = append(blocks, &pem.Block{Type: label, Bytes: data})
	}
	if blocks == nil {
		for block, rest := pem.Decode(data); block != nil; block, rest = pem.Decode(rest) {
			blocks = append(blocks, block)
		}
	}
	for _, block := range blocks {
		if call.Argument(3).ToBoolean() && !strings.HasSuffix(block.Type, labelPKCS8) {
			continue
		}
		k, err := parseBlock(block, passphrase)
		switch err.(type) { //nolint:errorlint // these two are never wrapped
		case nil, failure, unsupported:
			return n.keyOrThrow(k, err)
		}
		if text := err.Error(); strings.Contains(text, "unknown") || strings.Contains(text, "unsupported elliptic curve") {
			n.check(unsupported("a key other than RSA, P-256, P-384, P-521, Ed25519 or X25519"))
		}
	}
	return n.keyOrThrow(nil, errUndecodable)
}

// derLabels lists the structures that one of Node's names for a type stands for.
func derLabels(name string) []string {
	switch name {
	case "spki":
		return []string{labelSPKI}
	case "pkcs1":
		return []string{labelRSAPrivate, labelRSAPublic}
	case "pkcs8":
		return []string{labelPKCS8, labelEncrypted}
	case "sec1":
		return []string{labelSEC1}
	}
	return nil
}

func parseBlock(block *pem.Block, passphrase []byte) (*key, error) {
	der, err := decryptBlock(block, passphrase)
	if err != nil {
		return nil, err
	}
	switch block.Type {
	case labelSPKI:
		return newKey(x509.ParsePKIXPublicKey(der))
	case labelRSAPublic:
		return newKey(x509.ParsePKCS1PublicKey(der))
	case labelPKCS8, labelEncrypted:
		return newKey(x509.ParsePKCS8PrivateKey(der))
	case labelRSAPrivate:
		return newKey(x509.ParsePKCS1PrivateKey(der))
	case labelSEC1:
		return newKey(x509.ParseECPrivateKey(der))
	case labelCertificate:
		certificate, err := x509.ParseCertificate(der)
		if err != nil {
			return nil, fmt.Errorf("reading a certificate: %w", err)
		}
		return newKey(certificate.PublicKey, nil)
	}
	return nil, fmt.Errorf("a PEM block of type %q holds no key", block.Type)
}

// marshalKey(handle, type, asPEM, cipher, passphrase) returns PEM as a string, or DER as an ArrayBuffer.
func (n native) marshalKey(call goja.FunctionCall) goja.Value {
	block, err := unwrap[key](n, call.Argument(0)).block(call.Argument(1).String())
	n.check(err)
	if passphrase := n.optionalBytes(call.Argument(4)); passphrase != nil {
		block, err = n.encryptBlock(block, call.Argument(3).String(), passphrase)
		n.check(err)
	}
	if call.Argument(2).ToBoolean() {
		return n.VM.ToValue(string(pem.EncodeToMemory(block)))
	}
	return n.NewBytes(block.Bytes)
}

func (k *key) block(structure string) (block *pem.Block, err error) {
	block = &pem.Block{}
	rsaPrivate, _ := k.private.(*rsa.PrivateKey)
	rsaPublic, _ := k.public.(*rsa.PublicKey)
	ecPrivate, _ := k.private.(*ecdsa.PrivateKey)
	switch {
	case structure == "pkcs1" && rsaPrivate != nil:
		block.Type, block.Bytes = labelRSAPrivate, x509.MarshalPKCS1PrivateKey(rsaPrivate)
	case structure == "pkcs1" && rsaPublic != nil:
		block.Type, block.Bytes = labelRSAPublic, x509.MarshalPKCS1PublicKey(rsaPublic)
	case structure == "sec1" && ecPrivate != nil:
		block.Type = labelSEC1
		block.Bytes, err = x509.MarshalECPrivateKey(ecPrivate)
	case structure == "pkcs8":
		block.Type = labelPKCS8
		block.Bytes, err = x509.MarshalPKCS8PrivateKey(k.private)
	default:
		block.Type = labelSPKI
		block.Bytes, err = x509.MarshalPKIXPublicKey(k.public)
	}
	return block, err
}
