/* The thread pool. Workers start on first need, spin briefly between jobs, and then sleep.
 * It runs one job at a time; a caller that finds it busy runs its own tasks. */

enum { MOST_THREADS = 256, SPIN_NANOSECONDS = 200000 };

typedef struct {
    _Alignas(128) atomic_llong next; /* The thread's share of tasks, which others may steal from. */
    int64_t end;
    _Alignas(128) atomic_bool is_asleep;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
} worker;

static struct {
    _Alignas(128) atomic_ullong epoch; /* Odd while a job is open. */
    nf_task *task;
    void *context;
    char *workspace;
    int64_t workspace_size;
    int shares;
    _Alignas(128) atomic_int active; /* Workers that may still be looking at the job. */
    _Alignas(128) atomic_bool is_busy;
    int started;
    _Alignas(128) atomic_int callers_core;
    worker workers[MOST_THREADS]; /* The first is the caller. */
} pool;

static atomic_int thread_limit = 1;

/* threadpoolctl tells this file from others of the same name by this symbol. */
NF_EXPORT const bool ndforge_runtime = true;

static int nf_threads(void) { return thread_limit; }
static void nf_set_threads(int count) { thread_limit = MAX(1, MIN(count, MOST_THREADS)); }

static void take_tasks(int self) {
    char *workspace = pool.workspace + self * pool.workspace_size;
    for (int visited = 0, at = self; visited < pool.shares; visited++) {
        worker *share = &pool.workers[at];
        while (atomic_load_explicit(&share->next, memory_order_relaxed) < share->end) {
            int64_t index = atomic_fetch_add_explicit(&share->next, 1, memory_order_relaxed);
            if (index < share->end) pool.task(pool.context, index, workspace);
        }
        if (++at == pool.shares) at = 0;
    }
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

#ifdef __linux__
static int current_core(void) { return sched_getcpu(); }

/* While other cores look busy, as they do under a BLAS's spinning threads, Linux wakes a worker on
 * its caller's core, and goes on doing so. The two would only take turns there. */
static void leave_callers_core(void) {
    const int core = pool.callers_core;
    cpu_set_t allowed;
    if (core < 0 || core != current_core() || sched_getaffinity(0, sizeof allowed, &allowed)) return;
    if (CPU_COUNT(&allowed) < thread_limit) return;
    cpu_set_t others = allowed;
    CPU_CLR(core, &others);
    if (!sched_setaffinity(0, sizeof others, &others)) sched_setaffinity(0, sizeof allowed, &allowed);
}
#else
static int current_core(void) { return -1; }
static void leave_callers_core(void) {}
#endif

/* Being woken earns a fresh spin even if the job is over, since more calls tend to follow. */
static uint64_t await_job(worker *self, uint64_t seen, bool may_spin) {
    for (;; may_spin = true) {
        int64_t deadline = 0;
        if (may_spin) leave_callers_core();
        for (unsigned spins = 1; may_spin; spins++) {
            uint64_t epoch = pool.epoch;
            if (epoch != seen && epoch & 1) return epoch;
            relax();
            if (spins % 1024) continue;
            if (!deadline) deadline = nanoseconds() + SPIN_NANOSECONDS;
            may_spin = nanoseconds() < deadline;
            leave_callers_core();
            sched_yield(); /* The caller may be waiting for this very core. */
        }
        pthread_mutex_lock(&self->mutex);
        self->is_asleep = true;
        while (self->is_asleep) pthread_cond_wait(&self->wake, &self->mutex);
        pthread_mutex_unlock(&self->mutex);
    }
}

static void *work(void *argument) {
    worker *self = argument;
    int index = (int)(self - pool.workers);
    for (uint64_t seen = 0;;) {
        seen = await_job(self, seen, index < thread_limit);
        pool.active++;
        if (pool.epoch == seen && index < pool.shares) take_tasks(index);
        pool.active--;
    }
    return NULL;
}

/* If the system refuses a thread, the others steal its share. */
static void start_workers(int count) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (pool.started < count) {
        worker *next = &pool.workers[pool.started + 1];
        pthread_mutex_init(&next->mutex, NULL);
        pthread_cond_init(&next->wake, NULL);
        next->is_asleep = false;
        pthread_t thread;
        if (pthread_create(&thread, NULL, work, next)) break;
        pthread_detach(thread);
        pool.started++;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/* A worker that falls asleep just after this look misses one job, which the others finish. */
static void wake(worker *sleeper) {
    if (!sleeper->is_asleep) return;
    pthread_mutex_lock(&sleeper->mutex);
    sleeper->is_asleep = false;
    pthread_mutex_unlock(&sleeper->mutex);
    pthread_cond_signal(&sleeper->wake);
}

static void parallel(const nf_host *host, nf_task *task, void *context, int64_t count) {
    int shares = (int)MIN(host->threads, count);
    if (shares <= 1 || atomic_exchange(&pool.is_busy, true)) {
        for (int64_t index = 0; index < count; index++) task(context, index, host->workspace);
        return;
    }
    const int core = current_core();
    if (core != pool.callers_core) pool.callers_core = core;
    if (pool.started < shares - 1) start_workers(shares - 1);
    /* Equal calls give each thread the same tasks, whose data may still be in its cache. */
    for (int k = 0; k < shares; k++) {
        atomic_store_explicit(&pool.workers[k].next, count * k / shares, memory_order_relaxed);
        pool.workers[k].end = count * (k + 1) / shares;
    }
    pool.task = task, pool.context = context, pool.shares = shares;
    pool.workspace = host->workspace, pool.workspace_size = host->workspace_size;
    pool.epoch++;
    for (int k = 1; k < shares && k <= pool.started; k++) wake(&pool.workers[k]);
    take_tasks(0);
    pool.epoch++;
    for (unsigned spins = 1; pool.active; spins++) {
        relax();
        if (spins % 4096 == 0) sched_yield();
    }
    atomic_store_explicit(&pool.is_busy, false, memory_order_release);
}

/* A forked child has none of the workers. */
static void forget_workers(void) {
    pool.started = 0;
    pool.epoch = 0;
    pool.active = 0;
    pool.is_busy = false;
}
