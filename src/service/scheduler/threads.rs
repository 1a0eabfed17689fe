//! The threads of one lane.

use std::sync::{Arc, mpsc};

use parking_lot::Mutex;

use crate::service::search_thread::search_thread;

type Task = Box<dyn FnOnce() + Send>;

/// The threads end when this is dropped.
pub struct Threads(mpsc::Sender<Task>);

impl Threads {
    pub fn start(name: &str, count: usize) -> Self {
        let (sender, tasks) = mpsc::channel::<Task>();
        let tasks = Arc::new(Mutex::new(tasks));
        for _ in 0..count {
            let tasks = Arc::clone(&tasks);
            let work = move || std::iter::from_fn(|| tasks.lock().recv().ok()).for_each(|task| task());
            search_thread(name).spawn(work).expect("the system can start a thread");
        }
        Self(sender)
    }

    pub fn run(&self, task: impl FnOnce() + Send + 'static) {
        self.0.send(Box::new(task)).expect("the threads outlive their sender");
    }
}
