//! The thread pool of one lane.

use std::sync::{Arc, mpsc};

use parking_lot::Mutex;

use crate::service::search_thread::search_thread;

type Task = Box<dyn FnOnce() + Send>;

/// The threads end when the pool is dropped.
pub(crate) struct ThreadPool(mpsc::Sender<Task>);

impl ThreadPool {
    pub(crate) fn start(name: &str, count: usize) -> Self {
        let (sender, receiver) = mpsc::channel();
        let receiver = Arc::new(Mutex::new(receiver));
        for _ in 0..count {
            let receiver = Arc::clone(&receiver);
            search_thread(name).spawn(move || run_tasks(&receiver)).expect("the system can start a thread");
        }
        Self(sender)
    }

    /// Hands `task` to the next free thread, and returns at once.
    pub(crate) fn run(&self, task: impl FnOnce() + Send + 'static) {
        self.0.send(Box::new(task)).expect("the threads outlive their sender");
    }
}

fn run_tasks(receiver: &Mutex<mpsc::Receiver<Task>>) {
    loop {
        // The lock is released at the end of this statement, so other threads can receive while the task runs.
        let Ok(task) = receiver.lock().recv() else { return };
        task();
    }
}
