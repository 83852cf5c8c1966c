import { createElement, StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Form() {
  const [text, setText] = useState('');
  return [
    createElement(
      'zhubi-check',
      { key: 0, model: 'lite' },
      createElement('textarea', { value: text, onChange: (event) => setText(event.target.value) }),
    ),
    createElement('output', { key: 1 }, text),
    createElement('button', { key: 2, id: 'clear', onClick: () => setText('') }, 'Clear'),
  ];
}

createRoot(document.querySelector('main')).render(createElement(StrictMode, null, createElement(Form)));
