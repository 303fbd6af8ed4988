package temporal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/workflow"
)

const dialTimeout = 5 * time.Second

// A Config says where a [Cluster] is.
type Config struct {
	// Client names the server and the namespace, and holds the credentials. Its
	// DataConverter is replaced. Without a Logger, nothing is logged.
	Client client.Options
	// TaskQueue is "sluice" unless given.
	TaskQueue string
	// Blobs is the store that submitters and workers share: a folder, or the URL
	// of a bucket whose gocloud.dev/blob driver the program has imported.
	Blobs string
}

// A Cluster is a connection to what submitters and workers share. It is safe for concurrent use.
type Cluster struct {
	client                    client.Client
	address, namespace, queue string
	blobs                     *blobs
	converter                 converter.DataConverter
}

// Connect checks that the server answers and has the namespace, and that the blob store can be used.
func Connect(ctx context.Context, config Config) (*Cluster, error) {
	store, err := openBlobs(ctx, config.Blobs)
	if err != nil {
		return nil, err
	}
	options := config.Client
	c := &Cluster{
		address: cmp.Or(options.HostPort, client.DefaultHostPort), namespace: cmp.Or(options.Namespace, client.DefaultNamespace),
		queue: cmp.Or(config.TaskQueue, "sluice"), blobs: store,
	}
	if options.Logger == nil {
		options.Logger = silent()
	}
	c.converter = store.converter()
	options.DataConverter = workflow.DataConverterWithoutDeadlockDetection(c.converter)

	checking, endCheck := context.WithTimeout(ctx, 4*dialTimeout) // a bucket's client tries several times
	defer endCheck()
	if err := store.check(checking); err != nil {
		return nil, errors.Join(err, store.bucket.Close())
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	if c.client, err = client.DialContext(ctx, options); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot reach Temporal at %s: %w", c.address, err), store.bucket.Close())
	}
	if _, err := c.client.WorkflowService().DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: c.namespace}); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use the namespace %q at %s: %w", c.namespace, c.address, err), c.Close())
	}
	return c, nil
}

func silent() log.Logger { return log.NewStructuredLogger(slog.New(slog.DiscardHandler)) }

// Close ends the connection.
func (c *Cluster) Close() error {
	c.client.Close()
	return c.blobs.bucket.Close()
}
