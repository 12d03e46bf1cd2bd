/** Where the learner is. Lesson -1 is the welcome, and one past the last is the cheer. */
interface Place {
  lesson: number;
  answers: Answer[];
}

interface LessonWords {
  title: string;
  /** One for each question, in order. */
  steps: string[];
  passed: string;
  /** By kind of mistake, where the usual words won't do. */
  mistakes: Record<string, string>;
  /** The gauge to watch. */
  part?: string;
}
