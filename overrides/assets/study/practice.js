// The practice page's entry. It imports little, so that it can say when the rest doesn't come.
import { loadStrings } from "../page.js";
import { loadingNotice } from "./loading.js";

async function start() {
  const [course, { study }] = await Promise.all([
    import("../quiz/course.js").then(({ loadCourse }) => loadCourse()),
    import("./study.js"),
    loadStrings(),
  ]);
  study(course.lessons.filter(({ questions }) => questions.length));
}

// A browser remembers a failed import until the page is loaded again.
loadingNotice(document.getElementById("practice-status"), () => location.reload())(start());
