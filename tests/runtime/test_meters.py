from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest

from runtime.meters import LoopCounter, LoopHistogram


def page_of(registry):
    return [line for line in generate_latest(registry).decode().splitlines() if "_created" not in line]


def test_a_histogram_reads_as_the_librarys_own():
    pages = []
    for kind in (Histogram, LoopHistogram):
        registry = CollectorRegistry()
        histogram = kind("wait_seconds", "A wait", buckets=(0.001, 0.25, 1), registry=registry)
        for amount in (0, 0.001, 0.002, 0.25, 1, 1.5, 99):
            histogram.observe(amount)
        pages.append(page_of(registry))
    assert pages[0] == pages[1]
    assert 'wait_seconds_bucket{le="0.25"} 4.0' in pages[1]


def test_a_counter_reads_as_the_librarys_own():
    pages = []
    for kind in (Counter, LoopCounter):
        registry = CollectorRegistry()
        counter = kind("credit_total", "Credit", ["cause"], registry=registry)
        counter.labels("lag").inc()
        counter.labels("lag").inc(0.5)
        counter.labels("outage")
        pages.append(page_of(registry))
    assert pages[0] == pages[1]
    assert 'credit_total{cause="lag"} 1.5' in pages[1]
