apiVersion: v2
name: vms
description: The objects that virtwave renders for the benchmark's spec, written as a plain chart.
version: 0.1.0
