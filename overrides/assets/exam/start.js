// The exam's entry. It imports little, so that it can say when the rest doesn't come.
import { loadStrings, loadStyles } from "../page.js";
import { loadingNotice } from "../study/loading.js";
import { current } from "./sitting.js";

async function start() {
  const [course, { offerExam }] = await Promise.all([
    import("../quiz/course.js").then(({ loadCourse }) => loadCourse()),
    import("./exam.js"),
    loadStrings(),
    loadStyles(new URL("exam.css", import.meta.url)),
  ]);
  offerExam(course.lessons);
}

document.body.toggleAttribute("data-exam", Boolean(current()));
// A browser remembers a failed import until the page is loaded again.
loadingNotice(document.getElementById("exam-loading"), () => location.reload())(start());
